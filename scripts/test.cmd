@echo off
rem Sets up the development tools if need be, then runs pytest with any arguments.
setlocal
call "%~dp0setup.cmd" dev || exit /b 1
cd /d "%root%"
"%venv%\Scripts\python.exe" -m pytest -n auto %*
