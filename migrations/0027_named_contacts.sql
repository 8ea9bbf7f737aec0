-- Who has Traced the contacts that a cycle's orders made.
CREATE INDEX named_contacts ON contacts (chronicle, month) WHERE named;
