-- +goose Up
-- Only PostgreSQL needs a change. An archive names its format by number, so both databases have the same numbers.
SELECT 1;
