-- Tags join the index of a case's words, so the minute's check reads tagged cases again.
UPDATE cases SET is_indexed = false WHERE is_indexed AND id IN (SELECT case_id FROM notes WHERE kind = 'tagged');
