from pairwatch.cli.main import main

main()
