"""The admission webhooks: their rules, their kopf handlers, their server and its certificate."""
