@echo off
rem Pipes, input redirection, PATH and a second shell.
echo abc| upper
md bin
copy upper.com bin\shout.com>nul
path %path%;c:\bin
echo def>in.txt
shout<in.txt|shout>out.txt
type out.txt
set INNER=outer
%comspec% /c set INNER=inner
echo %INNER%
command /c echo ghi|upper
