from upton.cli.main import main

main()
