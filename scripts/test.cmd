@echo off
rem Runs the tests. Arguments are those of pytest.
setlocal
call "%~dp0environment.cmd" .venv-test "[test]"
if errorlevel 1 exit /b 2
cd /d "%root%"
set "usual="
if "%~1"=="" set "usual=-q -n auto"
rem The tests, though not Moviola, read and write their files in Python's default encoding.
set PYTHONUTF8=1
"%venv%\Scripts\python.exe" -m pytest %usual% %*
exit /b %errorlevel%
