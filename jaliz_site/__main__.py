from jaliz_site.cli import main

main()
