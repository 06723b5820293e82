@echo off
rem Runs Earmark from the unpacked archive. JAVA_OPTS goes to the JVM.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" --describe-module jdk.incubator.vector >nul 2>&1
if errorlevel 1 (
  echo earmark: Java is missing or too old; install Java 17 or newer, or set JAVA_HOME to it 1>&2
  exit /b 2
)
"%JAVA%" --add-modules=jdk.incubator.vector -XX:MaxRAMPercentage=70 "@%~dp0..\config\compiler.options" %JAVA_OPTS% -jar "%~dp0..\lib\earmark.jar" %*
exit /b %ERRORLEVEL%
