"""Files that people bring or take away, and files that the caller keeps."""
