"""The casino's use cases, the entries they write and the tables read from those."""
