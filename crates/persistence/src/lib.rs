//! A storage service with atomic slots of documents.
