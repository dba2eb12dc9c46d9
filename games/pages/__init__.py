"""What each page shows: the queries and sentences that make its template's context."""
