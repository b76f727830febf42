"""These pure rules decide which machines to buy, hand over and release. Start at `decide.decide_supply`."""
