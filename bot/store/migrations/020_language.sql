-- The locale that an admin fixed, or NULL to follow Discord.
ALTER TABLE servers ADD COLUMN language TEXT;
