ui = declare_dependency(dependencies: [core, dependency('gtk+-3.0', include_type: 'system')])
