@echo off
rem Sets Fracas up if need be. Then opens the web table or, given arguments, runs `fracas ARGS`.
setlocal
call "%~dp0setup.cmd" base || exit /b 1
if "%~1"=="" goto serve
"%venv%\Scripts\python.exe" -m fracas %*
exit /b
:serve
"%venv%\Scripts\python.exe" -m fracas serve
