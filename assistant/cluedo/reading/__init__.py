"""Reading the table: estimates from what the others choose to ask. No mark and no exact odds depend on them."""
