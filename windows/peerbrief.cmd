@echo off
rem A double-click opens the pages. From a command prompt it takes any command.
if not exist "%~dp0app\python.exe" goto packed
if not "%~1"=="" goto command
title peerbrief
echo Starting. The first time takes a minute or two.
"%~dp0app\python.exe" -m peerbrief open
if errorlevel 1 pause
exit /b

:command
"%~dp0app\python.exe" -m peerbrief %*
exit /b %errorlevel%

:packed
echo Unzip peerbrief first: right-click the zip, and choose Extract All. Then double-click peerbrief in the new folder.
pause
exit /b 2
