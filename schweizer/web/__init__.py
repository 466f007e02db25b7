"""The pages in the browser: the director's desk, the helpers' results, the wall and the phones."""
