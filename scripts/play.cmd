@echo off
rem Starts Moviola from this checkout. Arguments are those of `moviola`.
setlocal
call "%~dp0environment.cmd" .venv ""
if errorlevel 1 exit /b 2
"%venv%\Scripts\moviola.exe" %*
exit /b %errorlevel%
