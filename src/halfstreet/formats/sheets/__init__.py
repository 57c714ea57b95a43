"""What spreadsheets save: matrices and logs."""
