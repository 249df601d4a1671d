release: deckmate migrate
web: deckmate bot
worker: deckmate worker
editor: deckmate worker --edits
scheduler: deckmate scheduler
