"""The API of tournaments, their adjudication, ratings and audits."""
