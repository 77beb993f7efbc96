usage:
  software-stack-deployment:
    conda: true
    singularity: false
    singularity+conda: false
  # isofunc writes its own report.html.
  report: false
