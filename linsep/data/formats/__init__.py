"""One reader a file format, each giving a `RawTable`."""
