@echo off
rem Starts Bobbin on Windows. This script is untested. JAVA_HOME chooses the JDK, and JAVA_OPTS adds JVM options.
setlocal
for %%I in ("%~dp0..") do set "INSTALL=%%~fI"
if not defined BOBBIN_HOME set "BOBBIN_HOME=%INSTALL%"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

"%JAVA%" -Dsun.misc.unsafe.memory.access=allow --add-opens java.base/java.net=ALL-UNNAMED -Dfile.encoding=UTF-8 ^
    "-Dbobbin.install=%INSTALL%" "-Dbobbin.home=%BOBBIN_HOME%" %JAVA_OPTS% ^
    -cp "%INSTALL%\lib\*" dev.bobbin.launcher.Main %*
exit /b %ERRORLEVEL%
