@echo off
rem Arguments, variables, IF, GOTO, FOR and CALL.
if "%1"=="again" goto called
set GREETING=hello there
echo %greeting%, %1 and %2: 100%%
shift
echo now %1
set GREETING=
if "%GREETING%"=="" echo unset
if not a==A echo case counts
if not exist missing.txt if exist flow.bat echo exist
for %%w in (x y,z) do echo word %%w
for %%f in (flow.ba?) do echo file %%f
call flow again first
goto Skip
echo skipped
:skip
code 3
if errorlevel 4 echo above 3
if errorlevel 3 echo at least 3
for %%w in (1 2) do if %%w==1 goto end
:called
echo called with %2
echo.
:end
