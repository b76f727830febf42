"""Which machines to buy, hand over and release. It is pure. Start at `decide.decide_supply`."""
