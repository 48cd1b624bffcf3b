"""The pages and exports of chess-results.com: one reader and one layout, in three containers."""
