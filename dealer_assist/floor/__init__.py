"""The casino floor by subject. Each has its pure rules, its commands and its queries."""
