"""The GitHub action. action.yml installs the program and runs this package."""
