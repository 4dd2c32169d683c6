"""The phone page, the reports and their charts. It holds no rules."""
