# reads
