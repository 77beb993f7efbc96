from isofunc.downloads import download, url_of
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    download(url_of(snakemake.wildcards.source), snakemake.output[0])
