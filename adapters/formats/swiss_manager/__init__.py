"""Swiss-Manager's text and XML files. Its TRF export is read as any other TRF."""
