@echo off
rem Called by the other scripts: `environment FOLDER EXTRAS` makes a virtual environment with
rem this checkout installed in it, if there is none that is up to date.
for %%I in ("%~dp0..") do set "root=%%~fI"
set "venv=%root%\%~1"
if not defined PYTHON py -3 -c "" >nul 2>nul && set "PYTHON=py"
if not defined PYTHON set "PYTHON=python"
"%PYTHON%" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>nul
if errorlevel 1 (
    echo Moviola needs Python 3.11 or later. 1>&2
    exit /b 2
)
"%PYTHON%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" "%root%\pyproject.toml" "%venv%\installed" 2>nul
if not errorlevel 1 exit /b 0
echo Setting up "%venv%" ... 1>&2
"%PYTHON%" -m venv "%venv%"
if errorlevel 1 exit /b 2
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%root%%~2" 1>&2
if errorlevel 1 exit /b 2
copy /y "%root%\pyproject.toml" "%venv%\installed" >nul
exit /b 0
