-- Who knows of an action is found without reading every lead.
CREATE INDEX leads_by_deed ON leads (chronicle, deed);
