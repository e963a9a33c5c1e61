web: gunicorn --config python:app.gunicorn_config
referee: orelog worker referee
bots: orelog worker tournaments bots
search: orelog worker search
reviews: orelog worker reviews
notices: orelog worker notices
sweeper: orelog sweeper
