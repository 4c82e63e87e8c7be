"""Finding the data that irofeat reads: installed packages' files, pipelines and downloads."""
