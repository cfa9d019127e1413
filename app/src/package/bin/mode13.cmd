@echo off
rem Starts a packaged mode13. It needs a Java 25 runtime, in JAVA_HOME or on the PATH.
setlocal
for %%F in ("%~dp0..") do set "MODE13_HOME=%%~fF"
set "MODE13_JAVA=java"
if exist "%JAVA_HOME%\bin\java.exe" set "MODE13_JAVA=%JAVA_HOME%\bin\java.exe"

"%MODE13_JAVA%" -version 2>&1 | findstr /r /c:"version .2[5-9]" /c:"version .[3-9][0-9]" >nul
if errorlevel 1 (
  echo mode13: needs Java 25 or later. Run "winget install EclipseAdoptium.Temurin.25.JRE", or set JAVA_HOME. 1>&2
  exit /b 125
)

"%MODE13_JAVA%" "@%MODE13_HOME%\lib\jvm.options" "-XX:CompilerDirectivesFile=%MODE13_HOME%\lib\compiler.json" %MODE13_JAVA_OPTS% "-Dmode13.home=%MODE13_HOME%" -cp "%MODE13_HOME%\lib\mode13.jar" mode13.app.Main %*
exit /b %errorlevel%
