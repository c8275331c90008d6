"""What has this to do with a line through points?"""

from lstsq.web.shell import show

show(
    "fit-data",
    side=["source", "transfer", "table", "model"],
    main=["fault", "reading", "plot", "space", "ledger", "landscape"],
    below=["results"],
)
