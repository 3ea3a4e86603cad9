"""Measures OpenPhotoKit beside its peers. Run it through scripts/benchmark."""
