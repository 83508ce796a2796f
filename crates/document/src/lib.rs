//! Reads JSON and TOML as people write them, with errors that name the file, line and cause.
