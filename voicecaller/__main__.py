from voicecaller.cli import main

raise SystemExit(main())
