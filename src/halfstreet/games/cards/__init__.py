"""Who holds what, and which hands each one meets and beats."""
