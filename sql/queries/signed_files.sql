-- Every signed PDF under private/signed.
SELECT file FROM signatures
