release: deckmate migrate
web: deckmate bot
worker: deckmate worker
scheduler: deckmate scheduler
