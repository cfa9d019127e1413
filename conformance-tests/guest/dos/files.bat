@echo off
rem The commands for files and folders.
md work
cd work
cd
echo one>a.txt
echo two>>a.txt
echo three>b.txt
md sub
copy *.txt sub>nul
copy a.txt+b.txt both.txt>nul
type both.txt
ren sub\*.txt *.old
del a.txt
dir /b sub
if exist sub\nul echo sub is there
del sub\*.old
rd sub
if not exist sub\nul echo sub is gone
copy nul empty.txt>nul
dir /b
cd..
cd
