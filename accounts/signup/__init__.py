"""Signing up. Where the address must be confirmed first, there is no account until it is.

Confirming takes two proofs, since a typo sends the email to a stranger and anybody can type
another's address: the email's link or code, and either the browser that signed up or its password.
"""
