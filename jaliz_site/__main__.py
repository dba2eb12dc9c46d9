from jaliz_site.ops.cli import main

main()
