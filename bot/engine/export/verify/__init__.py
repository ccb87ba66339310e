"""What `tableside verify` checks in an export. It answers the host, in English."""
