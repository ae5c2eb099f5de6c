from gerograph.cli import main

main()
