"""Work on a whole database: opening, migrating, encrypting and backing up."""
