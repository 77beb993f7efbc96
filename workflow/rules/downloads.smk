# downloads
