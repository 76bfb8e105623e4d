; Services and their methods.
(service name: (_) @name) @service
(rpc name: (_) @name) @rpc
