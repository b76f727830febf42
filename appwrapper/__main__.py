from appwrapper.cli import main

main()
