"""The five reasons for a check-in. When one may be shown is for `triage.check_ins` to say."""
