"""The words and figures of the report, each made from a viewer's view."""
